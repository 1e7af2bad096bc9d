import { useWords } from "../../../text";
import { AwardPicture } from "../AwardPicture";
import { type CampaignProps, worthOf } from "./parts";

/** The player's latest awards, and how far each has come. */
export function Awards({ luckyDraw: { campaigns }, campaign: { awards } }: CampaignProps) {
  const words = useWords();
  const { draw } = words.promo;
  return (
    <section>
      <h4 class="caption">{draw.awards}</h4>
      {awards.length === 0 && <p class="empty">{draw.noAwards}</p>}
      {awards.some((award) => campaigns.statusOf(award) === "delayed") && <p class="remark">{draw.delayRule}</p>}
      <ol class="rows">
        {awards.map((award) => {
          const status = campaigns.statusOf(award);
          return (
            <li key={award.awardId} data-testid="award">
              <AwardPicture kind={award.kind} />
              <p>
                <bdi>{award.name}</bdi>
                <small>
                  <time dateTime={award.at}>{words.time(award.at)}</time>
                  {award.gameName && (
                    <>
                      {" "}
                      · <bdi>{award.gameName}</bdi>
                    </>
                  )}
                </small>
              </p>
              <span class="figures">
                {worthOf(words, award)}
                {award.kind !== "nothing" && <small data-status={status}>{draw.awardStatuses[status]}</small>}
              </span>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
